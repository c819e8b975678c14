guardrail:
  defaults:
    strict: true
    repair: true
  tools.approval:
    enabled: true
    # Spring Boot does not count H2 as embedded once it is in a file.
    initialize-schema: always
  outputs:
    invoice:
      type: io.github.jsonguardrail.sample.invoice.Invoice
      reprompt: |-
        That is not a usable {{type}}. Mend these problems, and answer with the JSON alone:
        {{problems}}
      # Asks for token probabilities, and doubts nothing for them. Calibrate before you raise it.
      review.min-confidence: 0

spring.sql.init:
  mode: always
  schema-locations: classpath:schema/*.sql

sample.model.temperature: 0
# Without a base URL the scripted model answers.
# sample.model:
#   base-url: http://localhost:11434/v1
#   name: llama3.2
#   api-key: ${OPENAI_API_KEY}
#   json-schema: true
---
spring:
  config.activate.on-profile: "!web"
  main:
    web-application-type: none
    banner-mode: "off"
    log-startup-info: false
logging:
  pattern.console: "%msg%n"
  level:
    root: warn
    io.github.jsonguardrail.autoconfigure: info
    # At DEBUG the starter logs the problems of each rejected reply.
    io.github.jsonguardrail.replies: debug
---
spring:
  config.activate.on-profile: web
  mvc.problemdetails.enabled: true
  # H2 takes a relative folder only in a path that has "./". Without WRITE_DELAY=0, a crash could lose a commit.
  datasource.url: jdbc:h2:file:${sample.data}/./sample;WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE
# The folder of the database. The command line has one in memory, and keeps nothing.
sample.data: sample-data
server.address: 127.0.0.1
management.endpoints.web.exposure.include: health,guardrails,metrics
