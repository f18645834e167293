#!/usr/bin/env python
from wolfmed.cli import main

if __name__ == "__main__":
    main()
