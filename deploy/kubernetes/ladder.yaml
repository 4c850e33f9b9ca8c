apiVersion: apps/v1
kind: Deployment
metadata:
  name: rentier-ladder
  labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: ladder}
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: ladder}
  template:
    metadata:
      labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: ladder}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9600"}
    spec:
      automountServiceAccountToken: false
      # The links to the Service would be variables that begin with RENTIER_, as the settings do.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: ladder}
      containers:
        - name: ladder
          image: rentier
          args: [serve, ladder, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600"]
          ports:
            - {name: grpc, containerPort: 7600}
            - {name: metrics, containerPort: 9600}
          envFrom:
            - configMapRef: {name: rentier-settings}
            - secretRef: {name: rentier-kafka, optional: true}
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: RENTIER_ADVERTISE, value: "$(POD_IP):7600"}
            - {name: RENTIER_SECRET_FILE, value: /etc/rentier/secret/cluster.secret}
            - {name: RENTIER_KEYS, value: /etc/rentier/keys}
            - name: RENTIER_DATABASE
              valueFrom:
                secretKeyRef: {name: rentier-database, key: url}
          startupProbe:
            httpGet: {port: metrics, path: /livez}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {port: metrics, path: /readyz}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {port: metrics, path: /livez}
            periodSeconds: 10
            timeoutSeconds: 8
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: secret, mountPath: /etc/rentier/secret, readOnly: true}
            - {name: host-keys, mountPath: /etc/rentier/keys, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 2Gi}
        - name: secret
          secret: {secretName: rentier-secret, defaultMode: 0440}
        - name: host-keys
          secret: {secretName: rentier-host-keys, defaultMode: 0440}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rentier-ladder
  labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: ladder}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: ladder}
