apiVersion: v1
kind: Service
metadata:
  name: knight-service
spec:
  selector: { app: knight-service }
  ports:
    - { name: http, port: 80, targetPort: http }
