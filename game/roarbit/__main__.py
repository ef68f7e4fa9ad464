from roarbit.cli.main import main

raise SystemExit(main())
