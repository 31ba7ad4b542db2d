# Trains on two GPU pods, and registers the model in the registry that rayservice.yaml serves.
# See docs/clusters.md. This file passes KubeRay's schema, and has not been run on Kubernetes.
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: warmline-train
spec:
  # If the head is lost, KubeRay makes a new cluster, and --resume finds the last checkpoint.
  entrypoint: warmline train csd --data /shared/visits --workers 2 --resume
  backoffLimit: 2
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    rayVersion: 2.61.0
    authOptions: {mode: token}
    headGroupSpec:
      # The head runs the job's driver, and no training.
      rayStartParams: {num-cpus: "0"}
      template:
        metadata:
          labels: &home {warmline/volume: home}
        spec:
          # Only one node at a time can mount warmline-home, so all heads run on that node.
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
              env:
                # Warmline closes its home to others, which it may not do to a volume's top folder.
                - {name: WARMLINE_HOME, value: /data/warmline}
                - {name: WARMLINE_STORAGE, value: /shared/runs}
                - &models {name: HF_HOME, value: /shared/huggingface}
              resources:
                limits: {cpu: "2", memory: 12Gi}
              volumeMounts:
                - {name: home, mountPath: /data}
                - &mount {name: shared, mountPath: /shared}
          volumes:
            - {name: home, persistentVolumeClaim: {claimName: warmline-home}}
            - &shared {name: shared, persistentVolumeClaim: {claimName: warmline-shared}}
    workerGroupSpecs:
      # Ray finds each pod's card and labels it, so --accelerator works as on any cluster.
      - groupName: gpu
        replicas: 2
        minReplicas: 2
        maxReplicas: 2
        rayStartParams: {}
        template:
          spec:
            securityContext: *account
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            containers:
              - name: worker
                image: *image
                env: [*models]
                resources:
                  limits: {cpu: "4", memory: 24Gi, nvidia.com/gpu: 1}
                volumeMounts: [*mount]
            volumes: [*shared]
