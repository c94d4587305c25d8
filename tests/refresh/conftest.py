from refresh.setups import mirror, setup  # noqa: F401
