package io.github.jsonguardrail.internal.call.tool;

interface ServiceCalls {

}
