apiVersion: apps/v1
kind: Deployment
metadata:
  name: rentier-gateway
  labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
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
            matchLabels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
      containers:
        - name: gateway
          image: rentier
          args: [serve, gateway, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600", --web, "0.0.0.0:7680"]
          ports:
            - {name: grpc, containerPort: 7600}
            - {name: metrics, containerPort: 9600}
            - {name: web, containerPort: 7680}
          envFrom:
            - configMapRef: {name: rentier-settings}
            - secretRef: {name: rentier-kafka, optional: true}
            - configMapRef: {name: rentier-issuer, optional: true}
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: RENTIER_ADVERTISE, value: "$(POD_IP):7600"}
            - {name: RENTIER_SECRET_FILE, value: /etc/rentier/secret/cluster.secret}
            # With "watch" or "play", the web app also admits those who have no token.
            - {name: RENTIER_GUESTS, value: nothing}
            # The policy below lets only the ingress connect, so the visitor's address that it passes on is believed.
            - {name: RENTIER_TRUSTED_PROXIES, value: "*"}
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
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: secret, mountPath: /etc/rentier/secret, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 2Gi}
        - name: secret
          secret: {secretName: rentier-secret, defaultMode: 0440}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rentier-gateway
  labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
---
# The way in for players. It has no TLS of its own, so publish it through an ingress that adds it.
apiVersion: v1
kind: Service
metadata:
  name: rentier-gateway
  labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
spec:
  selector: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
  ports:
    - {name: grpc, port: 7600, targetPort: grpc, appProtocol: grpc}
    - {name: web, port: 7680, targetPort: web, appProtocol: http}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rentier-gateway
  labels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: rentier, app.kubernetes.io/component: gateway}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: grpc
        - port: web
      from:
        - namespaceSelector:
            matchLabels:
              rentier/ingress: "true"
