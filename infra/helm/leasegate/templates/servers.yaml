{{- range $role := list "gate" "worker" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $.Release.Name }}-{{ $role }}
  labels: {{- include "leasegate.labels" $ | nindent 4 }}
spec:
  replicas: {{ (get $.Values $role).replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "leasegate.labels" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      labels: {{- include "leasegate.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $role }}
    spec:
      {{- include "leasegate.pod" $ | nindent 6 }}
      containers:
        - name: {{ $role }}
          args: [{{ $role }}]
          {{- include "leasegate.container" $ | nindent 10 }}
          resources: {{ toJson (get $.Values $role).resources }}
          {{- if eq $role "worker" }}
          ports:
            - { name: metrics, containerPort: 9465 }
          {{- else }}
          ports:
            - { name: http, containerPort: 4700 }
            - { name: metrics, containerPort: 9464 }
          readinessProbe: { httpGet: { path: /readyz, port: http }, periodSeconds: 5, timeoutSeconds: 6 }
          livenessProbe: { httpGet: { path: /healthz, port: http }, initialDelaySeconds: 20, timeoutSeconds: 5 }
          # The gate serves on until the endpoints have dropped it, and its web server a little longer.
          lifecycle: { preStop: { sleep: { seconds: 5 } } }
        - name: web
          args: [web]
          {{- include "leasegate.container" $ | nindent 10 }}
          resources: {{ toJson $.Values.web.resources }}
          ports:
            - { name: web-metrics, containerPort: 9466 }
          lifecycle: { preStop: { sleep: { seconds: 8 } } }
          {{- end }}
{{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ .Release.Name }}-gate
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "leasegate.labels" . | nindent 6 }}
      app.kubernetes.io/component: gate
