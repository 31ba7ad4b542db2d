# Serves the registry's champions at warmline-serve-svc:8000. It needs the Secret warmline-keys.
# See docs/clusters.md. This file passes KubeRay's schema, and has not been run on Kubernetes.
apiVersion: ray.io/v1
kind: RayService
metadata:
  name: warmline
spec:
  serveConfigV2: |
    # KubeRay takes a worker for ready only if it has a proxy.
    proxy_location: EveryNode
    http_options: {host: 0.0.0.0, port: 8000}
    logging_config: {enable_access_log: false}
    applications:
      - name: warmline
        route_prefix: /
        import_path: serve_apps.application:build
        args:
          # An empty list serves the champions. To roll out another model, name it, as in [csd/3].
          models: []
          # To serve without a GPU, write `cpu`, and remove workerGroupSpecs.
          accelerator: any
          min_replicas: 1
          max_replicas: 2
  rayClusterConfig:
    rayVersion: 2.61.0
    authOptions: {mode: token}
    headGroupSpec:
      rayStartParams: {}
      template:
        metadata:
          labels: &home {warmline/volume: home}
        spec:
          # Only one node at a time can mount warmline-home, so all heads run on that node. During
          # an upgrade the old head and the new one thus share their alerts.
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - labelSelector: {matchLabels: *home}
                  topologyKey: kubernetes.io/hostname
          securityContext: &account
            runAsNonRoot: true
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
          containers:
            - name: head
              image: &image REGISTRY/warmline:0.1.0
              ports:
                - {name: gcs-server, containerPort: 6379}
                - {name: dashboard, containerPort: 8265}
                - {name: serve, containerPort: 8000}
              env:
                # The ingress runs on the head, and keeps the alerts here.
                - {name: WARMLINE_HOME, value: /data/warmline}
                # Serve may build the application in any pod, so each one needs these three.
                - &api-key
                  name: WARMLINE_API_KEY
                  valueFrom: {secretKeyRef: {name: warmline-keys, key: api-key}}
                - &carer-key
                  name: WARMLINE_CARER_KEY
                  valueFrom: {secretKeyRef: {name: warmline-keys, key: carer-key}}
                - &webhook
                  name: WARMLINE_ALERT_WEBHOOK
                  valueFrom: {secretKeyRef: {name: warmline-keys, key: alert-webhook}}
              resources:
                limits: {cpu: "2", memory: 8Gi}
              volumeMounts:
                - {name: home, mountPath: /data}
          volumes:
            - {name: home, persistentVolumeClaim: {claimName: warmline-home}}
    workerGroupSpecs:
      # A replica copies its bundle from the head, so a worker needs no volume.
      - groupName: gpu
        replicas: 1
        minReplicas: 1
        maxReplicas: 1
        rayStartParams: {}
        template:
          spec:
            securityContext: *account
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            containers:
              - name: worker
                image: *image
                env: [*api-key, *carer-key, *webhook]
                resources:
                  limits: {cpu: "4", memory: 24Gi, nvidia.com/gpu: 1}
