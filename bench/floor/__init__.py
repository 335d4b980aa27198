"""The floor: the bare agent doing a recorded trial's steps, with no relay, witness, recorder or judge."""
