"""The work of the pytest plugin, whose hooks are in pytest_compaction_lab."""
