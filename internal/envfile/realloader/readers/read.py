import ctypes
import glob
import itertools
import json
import os
import sys


def python(path):
    from dotenv import dotenv_values

    return {key: value for key, value in dotenv_values(path).items() if value is not None}


def django_environ(path):
    from environ import Env

    os.environ.clear()
    Env.read_env(path)
    env = Env()
    return {key: env(key, default="") for key in os.environ}


def decouple(path):
    from decouple import RepositoryEnv

    return RepositoryEnv(path).data


def starlette(path):
    from starlette.config import Config

    return Config(path).file_values


def systemd(path):
    """Calls what the service manager calls for EnvironmentFile=."""
    found = glob.glob("/usr/lib/*/systemd/libsystemd-shared-*.so")
    if not found:
        raise ImportError("libsystemd-shared")
    library, variables = ctypes.CDLL(found[0]), ctypes.POINTER(ctypes.c_char_p)()
    if library.load_env_file(None, path.encode(), ctypes.byref(variables)) < 0:
        return None
    library.strv_env_clean_with_callback(variables, None, None)
    return dict(text.decode().split("=", 1) for text in itertools.takewhile(bool, variables or []))


def read(number):
    try:
        return globals()[sys.argv[2].replace("-", "_")](f"{number}.env")
    except ImportError:
        sys.exit(3)
    except (UnicodeError, RecursionError):
        return None


json.dump([read(number) for number in range(int(sys.argv[1]))], sys.stdout)
