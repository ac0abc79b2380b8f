package dev.likes.service.store.sql;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Leases;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.Roster;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Mapper;
import org.mybatis.spring.annotation.MapperScan;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Wires the store on MySQL, which is the default, or on PostgreSQL. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnExpression("!'${likes.store:mysql}'.equalsIgnoreCase('mongodb')")
@MapperScan(basePackageClasses = SqlConfiguration.class, annotationClass = Mapper.class)
class SqlConfiguration {

    @Bean
    @DependsOnDatabaseInitialization
    Catalog catalog(TypeMapper types, PartitionMapper partitions, TransactionTemplate transactions) {
        return new SqlCatalog(types, partitions, transactions);
    }

    @Bean
    SqlRecords records(RecordMapper records, CountMapper counts) {
        return new SqlRecords(records, counts);
    }

    @Bean
    Ledger ledger(
            TransactionTemplate transactions,
            JdbcTemplate jdbc,
            Environment environment,
            PartitionMapper partitions,
            SqlRecords records,
            SqlNames names,
            SqlTrends trends,
            SqlOutbox outbox) {
        Dialect dialect = Dialect.of(environment);
        return new SqlLedger(
                transactions, () -> dialect.limitSilence(jdbc), partitions, records, names, trends, outbox);
    }

    @Bean
    SqlOutbox outbox(OutboxMapper messages, DestinationMapper destinations) {
        return new SqlOutbox(messages, destinations);
    }

    @Bean
    SqlTrends trends(TrendMapper trends, WindowMapper windows) {
        return new SqlTrends(trends, windows);
    }

    @Bean
    Leases leases(LeaseMapper leases, Environment environment) {
        return new SqlLeases(leases, Dialect.of(environment));
    }

    @Bean
    Roster roster(InstanceMapper instances) {
        return new SqlRoster(instances);
    }

    @Bean
    SqlNames nameTable(NameMapper names, Environment environment) {
        return new SqlNames(names, Dialect.of(environment));
    }

    @Bean
    FlywayMigrationStrategy migrations(Environment environment, DataSource pool) {
        return Dialect.of(environment) == Dialect.MYSQL ? new MySqlMigrations() : new PostgresMigrations(pool);
    }

    @Bean
    ConfigurationCustomizer dialectOfMappers(Environment environment) {
        Dialect dialect = Dialect.of(environment);
        return mybatis -> {
            mybatis.setDatabaseId(dialect.product());
            mybatis.getVariables().putAll(dialect.words());
        };
    }

    @Bean
    static PoolSetup poolSetup(Environment environment) {
        return new PoolSetup(Dialect.of(environment));
    }
}
