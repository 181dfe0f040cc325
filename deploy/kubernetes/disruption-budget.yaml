apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: knight-service
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: knight-service }
