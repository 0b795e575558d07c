import type { CDPSession } from "@playwright/test";

export async function heapMegabytes(session: CDPSession): Promise<string> {
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  return ((usedSize + backingStorageSize) / 1e6).toFixed(2);
}

export async function scriptSeconds(session: CDPSession): Promise<number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ScriptDuration")?.value as number;
}
