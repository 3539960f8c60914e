"""Symbols as rustc writes them."""


def rust_symbol(*path, mark="0123456789abcdef"):
    """As rustc mangles by default.  MARK is the hash."""
    for plain, escaped in (("<", "$LT$"), (">", "$GT$"), (" ", "$u20$"), ("::", ".."), (",", "$C$"),
                           ("&", "$RF$"), ("[", "$u5b$"), ("]", "$u5d$"), ("{", "$u7b$"),
                           ("}", "$u7d$")):
        path = [part.replace(plain, escaped) for part in path]
    path = ["_" + part if part[0] == "$" else part for part in path]
    return "_ZN" + "".join(f"{len(part)}{part}" for part in path) + f"17h{mark}E"
