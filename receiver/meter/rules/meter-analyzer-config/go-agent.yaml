# The Go agent's meters about itself.
metricPrefix: meter_sw_go
expSuffix: instance(['service'], ['instance'], Layer.SO11Y_GO_AGENT)
metricsRules:
  # Contexts that were begun, ended or perhaps leaked.
  - name: created_tracing_context_count
    exp: sw_go_created_tracing_context_counter.sum(['service', 'instance', 'created_by']).increase('PT1M')
  - name: created_ignored_context_count
    exp: sw_go_created_ignored_context_counter.sum(['service', 'instance', 'created_by']).increase('PT1M')
  - name: finished_tracing_context_count
    exp: sw_go_finished_tracing_context_counter.sum(['service', 'instance']).increase('PT1M')
  - name: finished_ignored_context_count
    exp: sw_go_finished_ignored_context_counter.sum(['service', 'instance']).increase('PT1M')
  - name: possible_leaked_context_count
    exp: sw_go_possible_leaked_context_counter.sum(['service', 'instance', 'source']).increase('PT1M')

  # The plugins' failures and cost.
  - name: interceptor_error_count
    exp: sw_go_interceptor_error_counter.sum(['service', 'instance', 'plugin_name']).increase('PT1M')
  - name: tracing_context_execution_time_percentile
    exp: sw_go_tracing_context_performance.sum(['service', 'instance', 'le']).histogram().histogram_percentile([50, 75, 90, 95, 99])
