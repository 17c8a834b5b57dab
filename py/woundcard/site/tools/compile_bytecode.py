"""Runs in Pyodide, whose bytecode the browser needs: compiles sources.zip to bytecode.zip.

Also writes modules.json, with what each module imports and whether the interpreter has it built in.
"""

import ast
import json
import marshal
import re
import zipfile
from collections.abc import Iterable, Iterator
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER, resolve_name

# No source is shipped, so there is no timestamp to check.
HEADER = MAGIC_NUMBER + bytes(12)
WITHOUT_DOCSTRINGS = 2
IMPORT_STATEMENTS = (ast.Import, ast.ImportFrom)
NEVER_TRUE = re.compile(r"(\w+\.)?TYPE_CHECKING|__name__ == '__main__'|sys.platform == 'win32'")


def imports(nodes: Iterable[ast.AST], package: str) -> Iterator[str]:
    """What `nodes` may import, even from inside a function. `from a import b` may mean a.b."""
    for node in nodes:
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                source = resolve_name("." * level + (module or ""), package)
                yield source
                yield from (f"{source}.{alias.name}" for alias in names)
            case ast.If(test=test) if NEVER_TRUE.fullmatch(ast.unparse(test)):
                yield from imports(node.orelse, package)
            case ast.stmt() | ast.excepthandler() | ast.match_case():
                yield from imports(ast.iter_child_nodes(node), package)


def main() -> None:
    modules = {}
    with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("bytecode.zip", "w") as out:
        for path in sources.namelist():
            tree = ast.parse(sources.read(path), path)
            code = compile(tree, path, "exec", optimize=WITHOUT_DOCSTRINGS)
            out.writestr(f"{path}c", HEADER + marshal.dumps(code))
            name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            package = ".".join(path.split("/")[:-1])
            unconditional = (each for each in tree.body if type(each) in IMPORT_STATEMENTS)
            modules[name] = {
                "path": f"{path}c",
                "imports": sorted(set(imports(tree.body, package))),
                "requires": sorted(set(imports(unconditional, package))),
                "built_in": FrozenImporter.find_spec(name) is not None,
            }
        out.writestr("modules.json", json.dumps(modules))


if __name__ == "__main__":
    main()
