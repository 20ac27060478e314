"""One machine, with a Unix account for each person. docs/hub.md has the steps."""

import os
import pwd
import sysconfig
from pathlib import Path

c = get_config()  # noqa: F821

# Passwords travel unencrypted, so put a web server with TLS in front of this address.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.cookie_secret_file = "/srv/jupyterhub/cookie_secret"
c.JupyterHub.db_url = "sqlite:////srv/jupyterhub/jupyterhub.sqlite"
c.ConfigurableHTTPProxy.pid_file = "/srv/jupyterhub/proxy.pid"

c.PAMAuthenticator.allowed_groups = {"dlhelpers"}
c.Authenticator.allow_existing_users = False

c.Spawner.default_url = "/lab"
c.Spawner.http_timeout = 120  # a whole class starts at the same minute
c.Spawner.environment = {
    "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.defpath]),
    "OPENBLAS_NUM_THREADS": "1",  # or each learner's NumPy takes every core
}
# Over TCP, any account on this machine could listen to a kernel's code and output.
c.Spawner.args = ["--KernelManager.transport=ipc"]


def make_socket_folder(spawner):
    """A socket's whole path has room for 107 bytes, which a long home folder would use up."""
    account = pwd.getpwnam(spawner.user.name)
    folder = Path("/run/dlhelpers", str(account.pw_uid))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.chown(folder, account.pw_uid, account.pw_gid)
    spawner.environment = spawner.environment | {"JUPYTER_RUNTIME_DIR": str(folder)}


c.Spawner.pre_spawn_hook = make_socket_folder
