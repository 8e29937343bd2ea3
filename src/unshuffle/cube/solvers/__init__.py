"""The cube's own solvers: Kociemba's two-phase algorithm, and IDA* for proofs."""
