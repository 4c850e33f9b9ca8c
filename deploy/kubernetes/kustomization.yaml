# Kafka, PostgreSQL and the secrets are your own: docs/deployment.md says what to create first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - account.yaml
  - archive.yaml
  - auction.yaml
  - bank.yaml
  - game.yaml
  - gateway.yaml
  - ladder.yaml
  - notification.yaml
  - tournament.yaml
  - service.yaml
  - network-policy.yaml
  # Ladders need this one. It needs Kubernetes 1.33, and a namespace that admits a less confined pod.
  # - runner.yaml

# No image is published. Build deploy/Dockerfile, push it, and name it here.
images:
  - name: rentier
    newName: registry.example/rentier
    newTag: TAG

# Its name follows from its contents, so a change of settings restarts the pods.
configMapGenerator:
  - name: rentier-settings
    literals:
      - RENTIER_KAFKA=kafka:9092
      # Without this, a Kafka of fewer brokers would be given fewer copies of the log, and not be refused.
      - RENTIER_KAFKA_REPLICATION=3
