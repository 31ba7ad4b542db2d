# What outlives the pods of rayjob.yaml and rayservice.yaml. See docs/clusters.md.

# The heads' WARMLINE_HOME: the registry, its bundles and the alerts. They are in SQLite, whose
# locks cannot be trusted on a network's file system, so this is one node's disk.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: warmline-home
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 100Gi}
---
# Conversations, checkpoints and base models, which every pod of a job sees.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: warmline-shared
spec:
  accessModes: [ReadWriteMany]
  # Name one of your cluster's classes that many nodes can mount, such as NFS, EFS or CephFS.
  storageClassName: shared
  resources:
    requests: {storage: 200Gi}
