"""Divides the app and its libraries between the first visit and the features fetched on demand."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from woundcard.site.app import CompiledApp
from woundcard.site.archives import Files
from woundcard.site.bytecode import Modules, bytecode_files, is_within, reachable
from woundcard.site.errors import BuildError
from woundcard.site.library import RUNTIME_ROOTS, UNUSED


class Archives(NamedTuple):
    app: Files
    library: Files
    features: dict[str, Files]


def divide(app: CompiledApp, library: Modules, features: Mapping[str, Collection[str]]) -> Archives:
    """`features` gives each feature's packages. A feature holds all that is inside them, and the
    libraries that they import and the first visit doesn't."""
    everything = library | app.modules
    on_demand = [package for packages in features.values() for package in packages]
    for package in on_demand:
        if package not in everything:
            raise BuildError(f"pyconfig.toml lists {package} as a feature's, but it doesn't exist.")

    def gather(roots: Collection[str], own: Collection[str]) -> Modules:
        others = [package for package in on_demand if package not in own]
        # What the app itself imports is used, whatever UNUSED says.
        imported = (
            each for name in roots if name in app.modules for each in app.modules[name].imports
        )
        wanted = [*roots, *(name for name in imported if not is_within(name, others))]
        found = reachable(everything, wanted, avoiding=[*UNUSED, *others])
        for name, module in found.items():
            for needed in module.requires:
                if is_within(needed, others) and not is_within(name, others):
                    raise BuildError(
                        f"{name} imports {needed} as it loads, but that is fetched on demand. "
                        "Import it inside the function that uses it."
                    )
        return found

    def data(packages: Collection[str]) -> Files:
        return {
            path: content
            for path, content in app.data.items()
            if is_within(path.replace("/", "."), packages)
        }

    own = {name: each for name, each in app.modules.items() if not is_within(name, on_demand)}
    at_start = gather([*RUNTIME_ROOTS, *own], ())
    feature_files = {}
    for feature, packages in features.items():
        roots = [*packages, *(name for name in app.modules if is_within(name, packages))]
        modules = (each for name, each in gather(roots, packages).items() if name not in at_start)
        feature_files[feature] = bytecode_files(modules) | data(packages)
    later = data(on_demand)
    borrowed = (each for name, each in at_start.items() if name not in own)
    return Archives(
        app=bytecode_files(own.values())
        | {path: content for path, content in app.data.items() if path not in later},
        library=bytecode_files([*borrowed, app.sitecustomize]),
        features=feature_files,
    )
