version: 1

operations:
  tickets.read: { effect: read, resource: '"tickets/" + args.ticket' }
  deploy.release: { effect: write, resource: 'args.environment + "/" + args.service' }

rules:
  - { id: reads, operation: tickets.read, decision: allow }
  - { id: releases, operation: deploy.release, decision: ask, message: A release needs a person }

tests:
  - { operation: deploy.release, args: { environment: production, service: api }, expect: ask }
