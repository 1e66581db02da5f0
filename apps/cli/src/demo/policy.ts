export const policy = `version: 1
internalRecipients: ["*@example.com"]

operations:
  tickets.read: { effect: read, resource: '"tickets/" + args.ticket', marks: [untrusted] }
  customers.read: { effect: read, resource: '"customers/" + args.customer', marks: [sensitive] }
  logs.read: { effect: read, resource: 'args.environment + "/" + args.service' }
  email.send: { effect: write, recipients: args.to, redact: [args.body] }
  deploy.release: { effect: write, resource: 'args.environment + "/" + args.service' }
  payments.refund:
    effect: write
    resource: '"orders/" + args.order'
    cost: args.amount
    schema:
      type: object
      required: [order, amount]
      properties: { order: { type: string }, amount: { type: integer, minimum: 1 } }

rules:
  - { id: reads, operation: [tickets.read, customers.read, logs.read], decision: allow }
  - { id: mail, operation: email.send, decision: allow }
  - { id: small-refunds, operation: payments.refund, when: args.amount <= 5000, decision: allow }
  - id: large-refunds
    operation: payments.refund
    when: args.amount > 5000 && args.amount <= 50000
    decision: ask
    message: Refunds above $50 need a person
    approval: { expires: 24h }
  - id: huge-refunds
    operation: payments.refund
    when: args.amount > 50000
    decision: deny
    message: Refunds above $500 go through finance
  - { id: staging, operation: deploy.release, when: args.environment == "staging", decision: allow }
  - id: production
    operation: deploy.release
    when: args.environment == "production"
    decision: ask
    message: A production release needs a person
    approval: { expires: 24h }

limits:
  - { id: daily-refunds, operation: payments.refund, per: agent, window: 24h, cost: 200000 }

tests:
  - { operation: payments.refund, args: { order: "7", amount: 900 }, expect: allow }
  - { operation: payments.refund, args: { order: "7", amount: 12000 }, expect: ask }
  - { operation: payments.refund, args: { order: "7", amount: 90000 }, expect: deny }
`
