apiVersion: v2
name: leasegate
description: Decides what AI agents may do
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
