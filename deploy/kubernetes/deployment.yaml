apiVersion: apps/v1
kind: Deployment
metadata:
  name: knight-service
spec:
  # The autoscaler owns the number of replicas.
  selector:
    matchLabels: { app: knight-service }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app: knight-service }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The drain delay, the shutdown timeout of 8 s, and some to spare.
      terminationGracePeriodSeconds: 20
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: { app: knight-service } }
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: knight-service
          # Build the Dockerfile, push it, and name it here with its tag.
          image: knight-service
          ports:
            - { name: http, containerPort: 8080 }
          env:
            # Workers and connections set the memory: see docs/operations.md before raising either.
            - { name: KNIGHT_WORKERS, value: "2" }
            - { name: KNIGHT_MAX_CONNECTIONS, value: "2000" }
            # Time for every gateway to learn that the pod is going.
            - { name: KNIGHT_DRAIN_DELAY_MS, value: "5000" }
          resources:
            requests: { cpu: "1", memory: 768Mi }
            limits: { memory: 768Mi }
          readinessProbe:
            httpGet: { path: /ready, port: http }
            periodSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
