"""The live things of one trial, as the lab sees them through the door: what faults act on."""
