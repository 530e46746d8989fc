import json
import sys

try:
    from dotenv import dotenv_values
except ImportError:
    sys.exit(3)


def read(number):
    try:
        return {key: value for key, value in dotenv_values(f"{number}.env").items() if value is not None}
    except UnicodeError:
        return None


json.dump([read(number) for number in range(int(sys.argv[1]))], sys.stdout)
