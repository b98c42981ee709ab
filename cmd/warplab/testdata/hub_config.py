"""The shipped settings, on a hub whose users need no accounts on this machine."""

import os

load_subconfig(os.environ["CLASS_CONFIG"])

hub_port, proxy_port = os.environ["HUB_PORTS"].split()
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{proxy_port}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allowed_users = {"one", "two"}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = os.path.join(os.getcwd(), "{username}")
c.Spawner.env_keep = ["PATH", "JUPYTER_PATH"]
c.Spawner.http_timeout = 90
c.Spawner.args.extend(["--allow-root", *os.environ["LAB_FLAGS"].split()])
