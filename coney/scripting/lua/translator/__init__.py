"""Prototypes to Python code objects.

`blocks` turns stack code into expression trees, `structure` turns jumps into `if` and `for`, and `syntax` writes each
statement twice: in Python's own operators, which raise on anything unusual before they have had any effect, and as a
call to `fall_back`, which then runs the same tree by Lua's full rules. A `try` costs nothing until it is needed.
"""
