"""Lets tox use the interpreters that the judge finds: inactive pyenv versions, uv, conda, PyPy."""

import re
import sys
from pathlib import Path

from tox.config.loader.memory import MemoryLoader
from tox.config.sets import EnvConfigSet
from tox.plugin import impl
from tox.tox_env.api import ToxEnv
from tox.tox_env.errors import Skip

sys.path.insert(0, str(Path(__file__).parent))

from judge.core.errors import InputError
from judge.languages import pythons


@impl
def tox_add_env_config(env_conf: EnvConfigSet) -> None:
    name = env_conf.name
    if minor := re.fullmatch(r"py3(\d+)", "py311" if name == "suite" else name):
        try:
            python = pythons.find(f"3.{minor[1]}")
        except InputError:
            return  # tox reports it as missing.
        env_conf.loaders.insert(0, MemoryLoader(base_python=[python.executable]))


@impl
def tox_on_install(tox_env: ToxEnv) -> None:
    """An absent interpreter is skipped, unless `--skip-missing-interpreters false` is given."""
    if tox_env.name.startswith(pythons.TOX_PREFIX) and tox_env.core["skip_missing_interpreters"]:
        try:
            pythons.find(tox_env.name)
        except InputError as error:
            raise Skip(str(error)) from None
