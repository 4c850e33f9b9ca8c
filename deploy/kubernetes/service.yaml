# The way in for an operator's commands. The pods call each other by their own addresses, and do not use it.
apiVersion: v1
kind: Service
metadata:
  name: rentier
  labels:
    app.kubernetes.io/name: rentier
spec:
  selector:
    app.kubernetes.io/name: rentier
    app.kubernetes.io/component: tournament
  ports:
    - name: grpc
      port: 7600
      targetPort: grpc
      appProtocol: grpc
