"""What can be told of a Python script by reading it. It is never run or imported."""

import ast
from collections.abc import Iterator
from pathlib import Path

from lab.errors import LabError

WRAPPERS = ("Path", "str", "resolve", "absolute", "expanduser", "abspath", "realpath", "rstrip", "strip")
ENVIRONMENT_GETTERS = ("getenv", "environ.get", "environ.setdefault")
DEEPEST = 12  # a name may be defined through itself
HERE = "."


class Script:
    """A script, and the modules beside it that it imports."""

    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.parent
        self.modules: list[str] = []  # files and folders beside it
        self.imports: set[str] = set()  # all others, by their dotted names
        self.nodes: list[ast.AST] = []
        self._read(path)
        self.calls = [node for node in self.nodes if isinstance(node, ast.Call)]
        self._definitions = dict(reversed(list(self._defined())))

    def called(self, *endings: str) -> Iterator[ast.Call]:
        """Calls whose dotted name ends in one of these."""
        suffixes = tuple(f".{ending}" for ending in endings)
        return (call for call in self.calls if f".{ast.unparse(call.func)}".endswith(suffixes))

    def definition(self, node: ast.AST | None) -> ast.AST | None:
        """What a name, or an option such as args.output, was first set to."""
        for _ in range(DEEPEST):
            name = (
                node.id if isinstance(node, ast.Name) else f"--{node.attr}" if isinstance(node, ast.Attribute) else ""
            )
            if name not in self._definitions:
                break
            node = self._definitions[name]
        return node

    def text(self, node: ast.AST | None, depth: int = 0) -> str | None:
        """The text or path that an expression stands for, with * for each part that varies."""

        def inner(part: ast.AST | None) -> str | None:
            return self.text(part, depth + 1)

        if depth > DEEPEST:
            return None
        match node := self.definition(node):
            case ast.Constant(value=str(value)):
                return value
            case ast.JoinedStr(values=parts):
                return "".join(inner(part) or "*" for part in parts)
            case ast.FormattedValue(value=part):
                return inner(part)
            case ast.BinOp(left=left, op=ast.Div() | ast.Add() as operator, right=right) if start := inner(left):
                return f"{start}{'/' * isinstance(operator, ast.Div)}{inner(right) or '*'}"
            case ast.Attribute(attr="parent") | ast.Call(func=ast.Attribute(attr="dirname")) if (
                "__file__" in ast.unparse(node)
            ):
                return HERE
            case ast.Call(func=ast.Attribute(attr="with_name", value=path), args=[name]) if "__file__" in ast.unparse(
                path
            ):
                return inner(name)
            case ast.Call(func=function, args=[first, *others]) if ast.unparse(function).endswith("path.join"):
                return (start := inner(first)) and "/".join([start, *(inner(part) or "*" for part in others)])
            case ast.Call(func=function, args=[_, default]) if ast.unparse(function).endswith(ENVIRONMENT_GETTERS):
                return inner(default)
            case ast.Call(func=function, args=arguments) if last_name(function) in WRAPPERS:
                is_method = isinstance(function, ast.Attribute) and (not arguments or "strip" in function.attr)
                return inner(getattr(function, "value", None) if is_method else next(iter(arguments), None))
            case ast.IfExp(orelse=default) | ast.BoolOp(values=[*_, default]):
                return inner(default)
        return None

    def variables(self) -> dict[str, str | None]:
        """The environment variables that it reads, with their defaults."""
        found: dict[str, str | None] = {}
        for node in self.nodes:
            if (
                isinstance(node, ast.Subscript)
                and last_name(node.value) == "environ"
                and isinstance(node.ctx, ast.Load)
            ):
                found.setdefault(self.text(node.slice) or "", None)
        for call in self.called(*ENVIRONMENT_GETTERS):
            if name := self.text(argument(call, 0, "key")):
                default = argument(call, 1, "default")
                found[name] = (self.text(default) or ast.unparse(default)) if default else None
        return {name: default for name, default in found.items() if name.isidentifier()}

    def _read(self, path: Path) -> None:
        try:
            nodes = list(ast.walk(ast.parse(path.read_bytes(), path)))
        except OSError as error:
            raise LabError(f"{path}: cannot read it: {error.strerror}.") from None
        except (SyntaxError, ValueError, RecursionError) as error:
            place = f"{getattr(error, 'lineno', 1) or 1}:{getattr(error, 'offset', 1) or 1}"
            advice = "--from reads only Python. For another job, run `lab init` and set job.command."
            raise LabError(f"{path}:{place}: {getattr(error, 'msg', error)}. {advice}") from None
        self.nodes += sorted(nodes, key=lambda node: getattr(node, "lineno", 0))
        for node in nodes:
            if isinstance(node, ast.Import):
                self._follow([alias.name for alias in node.names])
            elif isinstance(node, ast.ImportFrom) and not node.level:
                self._follow([f"{node.module}.{alias.name}" for alias in node.names])

    def _follow(self, imports: list[str]) -> None:
        for name in imports:
            top = name.partition(".")[0]
            file = self.folder / f"{top}.py"
            local, files = (file.name, [file]) if file.is_file() else (top, sorted((self.folder / top).rglob("*.py")))
            if not files:
                self.imports.add(name)
            elif local not in (*self.modules, self.path.name):
                self.modules.append(local)
                for each in files:
                    self._read(each)

    def _defined(self) -> Iterator[tuple[str, ast.AST]]:
        parameters: dict[str, list[str]] = {}
        for node in self.nodes:
            match node:
                case ast.Assign(targets=[ast.Name(id=name)], value=value):
                    yield name, value
                case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
                    yield name, value
                case ast.FunctionDef(name=name, args=signature) | ast.AsyncFunctionDef(name=name, args=signature):
                    parameters[name] = [each.arg for each in signature.args]
                    yield from zip(reversed(parameters[name]), reversed(signature.defaults), strict=False)
        for call in self.called("add_argument"):
            flags = [str(each.value) for each in call.args if isinstance(each, ast.Constant)]
            if flags and (default := argument(call, None, "default")):
                yield "--" + max(flags, key=len).lstrip("-").replace("-", "_"), default
        for call in self.calls:
            passed = zip(parameters.get(ast.unparse(call.func), ()), call.args, strict=False)
            yield from ((name, value) for name, value in passed if ast.unparse(value) != name)


def last_name(node: ast.AST) -> str:
    return ast.unparse(node).rpartition(".")[2]


def argument(call: ast.Call, place: int | None, keyword: str = "") -> ast.expr | None:
    if place is not None and place < len(call.args):
        return call.args[place]
    return next((each.value for each in call.keywords if each.arg == keyword), None)
