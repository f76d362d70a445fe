# The Python agent's runtime meters.
metricPrefix: meter
expSuffix: instance(['service'], ['instance'], Layer.GENERAL)
metricsRules:
  # The process and its host.
  - name: instance_pvm_process_cpu_utilization
    exp: instance_pvm_process_cpu_utilization
  - name: instance_pvm_total_cpu_utilization
    exp: instance_pvm_total_cpu_utilization
  - name: instance_pvm_process_mem_utilization
    exp: instance_pvm_process_mem_utilization
  - name: instance_pvm_total_mem_utilization
    exp: instance_pvm_total_mem_utilization
  - name: instance_pvm_thread_active_count
    exp: instance_pvm_thread_active_count

  # Garbage collection.
  - name: instance_pvm_gc_time
    exp: instance_pvm_gc_time.increase('PT1M')
  - name: instance_pvm_gc_g0
    exp: instance_pvm_gc_g0
  - name: instance_pvm_gc_g1
    exp: instance_pvm_gc_g1
  - name: instance_pvm_gc_g2
    exp: instance_pvm_gc_g2
