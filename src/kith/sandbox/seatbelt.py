"""The sandbox on macOS: a profile for the system's sandbox-exec."""

import tempfile
from pathlib import Path

from kith.sandbox.launch import INTERPRETERS, LARGEST_FILE, Language, Launch, Limits, View

SYSTEM_PATH = "/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"

# Of two rules that match, the later one decides. Paths are matched with their links resolved.
_BASE = """(version 1)
(deny default)
(allow process-exec process-fork ipc-posix-sem file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read
  (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.argmax") (sysctl-name "kern.hostname") (sysctl-name "kern.version")
  (sysctl-name "kern.maxfilesperproc") (sysctl-name "kern.usrstack64"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* file-write-data (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))
(allow file-read* file-map-executable
  (literal "/") (literal "/dev/random") (literal "/dev/urandom")
  (literal "/private/etc/ssl/openssl.cnf") (subpath "/private/var/select")
  (subpath "/usr") (subpath "/bin") (subpath "/sbin") (subpath "/opt/homebrew")
  (subpath "/System/Library") (subpath "/System/Volumes/Preboot") (subpath "/Library/Apple")
  (subpath "/Library/Frameworks") (subpath "/Library/Developer/CommandLineTools")
  (subpath "/Applications/Xcode.app")
  (subpath "/private/var/db/timezone") (subpath "/private/var/db/dyld"))
(deny file-read* (subpath "/opt/homebrew/var") (subpath "/usr/local/var"))"""
_RULES = {
    "write": "(allow file-read* file-map-executable file-write* file-link (subpath {0}))\n"
    "(deny file-write* (literal {0}))",  # so that the folder itself cannot be renamed
    "read": "(allow file-read* file-map-executable (subpath {0}))\n"
    "(deny file-write* file-link (subpath {0}))",
    "hidden": "(deny file-read* file-map-executable file-write* file-link (subpath {0}))",
}


def launch(program: str, view: View, language: Language, text: str, limits: Limits) -> Launch:
    scratch = Path(tempfile.mkdtemp(prefix="kith-")).resolve()
    rules, parameters = [_BASE], []
    # Paths go in as parameters, so no file's name can become part of the profile.
    for number, (path, access) in enumerate([*view.outermost_first(), (scratch, "write")]):
        rules.append(_RULES[access].format(f'(param "P{number}")'))
        parameters += ["-D", f"P{number}={path}"]
    return Launch(
        [program, "-p", "\n".join(rules), *parameters, "--", *INTERPRETERS[language], text],
        view.environment(str(scratch), SYSTEM_PATH) | {"LANG": "en_US.UTF-8"},
        folder=view.workspace or scratch,
        largest_file=LARGEST_FILE,
        afterwards=["/bin/rm", "-rf", str(scratch)],
    )
