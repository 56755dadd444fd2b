package dev.millrace.extract.jdbc.ledger;

import dev.millrace.spi.Ledger;
import dev.millrace.spi.Overlap;
import dev.millrace.spi.Run;

/** A transaction at READ COMMITTED that works before it has the pipeline's lock. */
record SqlOverlap(Statements sql, Run run) implements Overlap {
    @Override
    public Ledger ledger() {
        return new SqlLedger(sql, run);
    }

    @Override
    public boolean tryLock() {
        return new PipelineLock(sql, run.pipeline()).tryTake();
    }

    @Override
    public boolean holdsUpOthers() {
        return sql.exists(sql.database().dialect().waitersQuery().orElseThrow());
    }

    @Override
    public boolean hasRefusedRows() {
        return sql.transaction().hasRefusedRows();
    }
}
