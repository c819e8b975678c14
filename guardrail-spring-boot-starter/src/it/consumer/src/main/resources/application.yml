guardrail:
  outputs:
    visit:
      type: com.acme.Flavour.Visit
spring.jmx.enabled: true
management.endpoints.jmx.exposure.include: guardrails
