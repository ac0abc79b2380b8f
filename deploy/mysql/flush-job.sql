-- Registers like-service's executors and their job with xxl-job-admin 3.3.2: likeFlush, every minute.
-- With many partitions, SHARDING_BROADCAST in place of FAILOVER shares them out among the instances.
USE xxl_job;

INSERT INTO xxl_job_group (app_name, title, address_type, update_time)
VALUES ('like-service', 'like-service', 0, NOW());

INSERT INTO xxl_job_info (job_group, job_desc, author, add_time, update_time, schedule_type, schedule_conf, misfire_strategy,
                          executor_route_strategy, executor_handler, executor_param, executor_block_strategy,
                          glue_type, glue_updatetime, trigger_status)
VALUES (LAST_INSERT_ID(), 'Flush likes to the store', 'like-service', NOW(), NOW(), 'CRON', '0 * * * * ?', 'DO_NOTHING',
        'FAILOVER', 'likeFlush', '', 'SERIAL_EXECUTION',
        'BEAN', NOW(), 1);
