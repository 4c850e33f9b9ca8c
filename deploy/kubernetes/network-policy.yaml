# Only incoming connections are limited, since where Kafka and PostgreSQL are is not known here,
# and the notification service posts to any webhook. gateway.yaml opens the gateway to the ingress.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rentier
  labels:
    app.kubernetes.io/name: rentier
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: rentier
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: grpc
      from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: rentier
        - podSelector:
            matchLabels:
              rentier/client: "true"
    - ports:
        - port: metrics
      from:
        - namespaceSelector:
            matchLabels:
              rentier/metrics: "true"
