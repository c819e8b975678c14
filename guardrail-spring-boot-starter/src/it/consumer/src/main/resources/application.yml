guardrail:
  outputs:
    visit:
      type: com.acme.Flavour.Visit
    parcel:
      schema: classpath:schemas/parcel.json
    guest:
      examples.location: classpath:guests.jsonl
spring.jmx.enabled: true
management.endpoints.jmx.exposure.include: guardrails
