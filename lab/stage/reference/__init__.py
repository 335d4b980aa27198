"""The reference agent: the least that is needed to lose the truth as real agents do. Start at agent.py."""
