# Builds and plays the programs of ladders. Read "Runners" in docs/deployment.md before you list it in kustomization.yaml.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rentier-runner
  labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: runner}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: runner}
  template:
    metadata:
      labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: runner}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Kubernetes unmasks /proc only for a pod that has a user namespace of its own.
      hostUsers: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
      containers:
        - name: runner
          image: rentier
          args: [runner, --server, "rentier:7600", --gateway, "rentier-gateway:7600", --cores, "1"]
          envFrom:
            - configMapRef: {name: rentier-settings}
          env:
            - {name: RENTIER_SECRET_FILE, value: /etc/rentier/secret/cluster.secret}
          resources:
            # For each core: four programs of 512 MB, or a build of 2 GB with its files, and the runner itself.
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            # The sandbox needs these three.
            seccompProfile: {type: Unconfined}
            appArmorProfile: {type: Unconfined}
            procMount: Unmasked
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: secret, mountPath: /etc/rentier/secret, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 6Gi}
        - name: secret
          secret: {secretName: rentier-secret, defaultMode: 0440}
