# The Node.js agent's runtime meters.
metricPrefix: meter
expSuffix: instance(['service'], ['instance'], Layer.GENERAL)
metricsRules:
  # The process.
  - name: instance_nodejs_process_cpu
    exp: instance_nodejs_process_cpu
  - name: instance_nodejs_uptime
    exp: instance_nodejs_uptime
  - name: instance_nodejs_rss
    exp: instance_nodejs_rss

  # The heap.
  - name: instance_nodejs_heap_used
    exp: instance_nodejs_heap_used
  - name: instance_nodejs_heap_total
    exp: instance_nodejs_heap_total
  - name: instance_nodejs_heap_limit
    exp: instance_nodejs_heap_limit
  - name: instance_nodejs_new_space_used
    exp: instance_nodejs_new_space_used
  - name: instance_nodejs_old_space_used
    exp: instance_nodejs_old_space_used

  # Memory outside the heap.
  - name: instance_nodejs_external_memory
    exp: instance_nodejs_external_memory
  - name: instance_nodejs_array_buffers
    exp: instance_nodejs_array_buffers
  - name: instance_nodejs_malloced_memory
    exp: instance_nodejs_malloced_memory
  - name: instance_nodejs_peak_malloced_memory
    exp: instance_nodejs_peak_malloced_memory
