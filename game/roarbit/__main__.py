from roarbit.cli.main import start

raise SystemExit(start())
