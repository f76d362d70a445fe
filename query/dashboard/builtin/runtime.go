package builtin

// runtimes is a tab for each language whose agent reports on its runtime.
func runtimes() []tab { return []tab{jvm(), clr(), python(), golang(), nodejs()} }

func mib(label, bytes string) series { return of(label, bytes+" / 1048576") }

func jvm() tab {
	const m, pool, thread = "instance_jvm_", "instance_jvm_memory_pool_", "instance_jvm_thread_"
	return page("JVM",
		row{
			line("CPU (%)", m+"cpu"),
			lines("Heap (MiB)", mib("Used", m+"memory_heap"), mib("Limit", m+"memory_heap_max")),
			lines("Heap pools (MiB)", mib("Eden", pool+"newgen"), mib("Survivor", pool+"survivor"), mib("Old", pool+"oldgen"), mib("ZGC", pool+"zheap")),
		},
		row{
			bars("Time in collections (ms)", of("Young", m+"young_gc_time"), of("Old", m+"old_gc_time"), of("Whole heap", m+"normal_gc_time")),
			bars("Collections", of("Young", m+"young_gc_count"), of("Old", m+"old_gc_count"), of("Whole heap", m+"normal_gc_count")),
			lines("Outside the heap (MiB)", mib("All", m+"memory_noheap"), mib("Metaspace", pool+"metaspace")),
		},
		row{
			lines("Threads", of("Live", thread+"live_count"), of("Daemon", thread+"daemon_count"), of("Peak", thread+"peak_count")),
			lines("Thread states",
				of("Runnable", thread+"runnable_state_thread_count"), of("Blocked", thread+"blocked_state_thread_count"),
				of("Waiting", thread+"waiting_state_thread_count"), of("Timed", thread+"timed_waiting_state_thread_count")),
			line("Loaded classes", m+"class_loaded_class_count"),
		},
		row{line("Thread pools", "meter_thread_pool"), line("Connection pools", "meter_datasource")},
	).needs(m + "cpu")
}

func clr() tab {
	const m = "instance_clr_"
	return page("CLR",
		row{line("CPU (%)", m+"cpu"), lines("Heap (MiB)", mib("Used", m+"heap_memory"))},
		row{
			bars("Collections", of("Gen 0", m+"gen0_collect_count"), of("Gen 1", m+"gen1_collect_count"), of("Gen 2", m+"gen2_collect_count")),
			lines("Worker threads", of("Free", m+"available_worker_threads"), of("Limit", m+"max_worker_threads")),
			lines("I/O threads", of("Free", m+"available_completion_port_threads"), of("Limit", m+"max_completion_port_threads")),
		},
	).needs(m + "cpu")
}

func python() tab {
	const m = "meter_instance_pvm_"
	return page("Python",
		row{
			lines("CPU (%)", of("Process", m+"process_cpu_utilization"), of("Host", m+"total_cpu_utilization")),
			lines("Memory (%)", of("Process", m+"process_mem_utilization"), of("Host", m+"total_mem_utilization")),
		},
		row{
			line("Threads", m+"thread_active_count"),
			lines("Objects collected since the start", of("Gen 0", m+"gc_g0"), of("Gen 1", m+"gc_g1"), of("Gen 2", m+"gc_g2")),
		},
	).needs(m + "thread_active_count")
}

func golang() tab {
	const m = "meter_instance_golang_"
	return page("Go",
		row{
			lines("Goroutines and threads", of("Goroutines", m+"live_goroutines_num"), of("Threads", m+"os_threads_num")),
			line("Wait for the scheduler (ms)", m+"sched_latencies / 1000000"),
			line("Cgo calls per minute", m+"cgo_calls"),
		},
		row{
			lines("Heap (MiB)", mib("Heap", m+"memory_heap_labeled"), mib("Goal", m+"gc_heap_goal")),
			lines("Heap turnover (MiB per minute)", mib("Allocated", m+"heap_alloc_rate"), mib("Freed", m+"heap_frees")),
			line("Heap objects", m+"gc_heap_objects"),
		},
		row{line("Collections per minute", m+"gc_count_labeled"), line("Collection pauses (ms)", m+"gc_pauses / 1000000")},
	).needs(m + "live_goroutines_num")
}

func nodejs() tab {
	const m = "meter_instance_nodejs_"
	return page("Node.js",
		row{
			line("CPU (%)", m+"process_cpu"),
			lines("Heap (MiB)", mib("Used", m+"heap_used"), mib("Reserved", m+"heap_total"), mib("Limit", m+"heap_limit")),
		},
		row{
			lines("Heap spaces (MiB)", mib("New", m+"new_space_used"), mib("Old", m+"old_space_used")),
			lines("Process memory (MiB)", mib("Resident", m+"rss"), mib("External", m+"external_memory"), mib("Buffers", m+"array_buffers")),
		},
	).needs(m + "heap_used")
}
