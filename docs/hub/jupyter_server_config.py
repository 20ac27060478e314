"""What every account's JupyterLab needs on the hub."""

c = get_config()  # noqa: F821

# JupyterLab shows the Formgrader and feedback pages in frames, which the hub forbids by default.
c.ServerApp.tornado_settings = {"headers": {"Content-Security-Policy": "frame-ancestors 'self'"}}
