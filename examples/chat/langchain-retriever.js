import { RunnableLambda } from '@langchain/core/runnables';
import { createFactmend } from 'factmend';
import { factmendTool } from 'factmend/langchain';

// Put any retriever here, such as vectorStore.asRetriever().
const retriever = RunnableLambda.from(() => [
  { pageContent: 'Unworn items can be returned within 30 days of delivery.', metadata: { source: 'returns.md' } },
]);
const checkFacts = factmendTool(createFactmend({ retriever })); // for createAgent({ tools })
console.log(await checkFacts.invoke({ text: 'You can return unworn items within 45 days of delivery.' }));
