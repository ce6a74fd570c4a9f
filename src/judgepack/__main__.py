from judgepack.cli.main import main

raise SystemExit(main())
