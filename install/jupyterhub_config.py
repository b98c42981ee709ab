"""JupyterHub settings for a class that uses warplab. Add them to your own; docs/install.md has the sizing."""

from traitlets.config import Config

c: Config = get_config()  # JupyterHub defines this before it reads the file

# Every spawner passes these on as MEM_LIMIT and CPU_LIMIT, and each warplab kernel keeps to them.
# KubeSpawner, DockerSpawner and SystemdSpawner also enforce them on the user's server as a whole.
c.Spawner.mem_limit = "1G"
c.Spawner.cpu_limit = 2

# Kernels are idle most of the time, so reserve much less than the limit.
c.Spawner.mem_guarantee = "384M"
c.Spawner.cpu_guarantee = 0.1

c.Spawner.args.extend([
    "--MappingKernelManager.default_kernel_name=warplab",
    "--MappingKernelManager.cull_idle_timeout=7200",
    "--MappingKernelManager.cull_connected=True",
])
