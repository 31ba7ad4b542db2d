# For `serve deploy serve_apps/serve.yaml`, and for a RayService's `serveConfigV2`.
proxy_location: HeadOnly
http_options:
  # On any other address, set WARMLINE_API_KEY on the cluster's nodes: without it, every
  # request from another machine is refused.
  host: 127.0.0.1
  port: 8000
logging_config:
  enable_access_log: false
applications:
  - name: warmline
    route_prefix: /
    import_path: serve_apps.application:build
    args:
      # An empty list serves the champions. Serve builds again only when this file changes, so
      # name versions, as in [csd/3, dcks/1], to roll out a new one.
      models: []
      min_replicas: 1
      max_replicas: 2
      # V100, A100, any or cpu. Null takes the cards that are running, and starts no node.
      accelerator: null
      batch: 8
      queue: 64
