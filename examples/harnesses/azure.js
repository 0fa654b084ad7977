import createClient from '@azure-rest/ai-content-safety';

// Start `factmend serve`, then: node azure.js. Azure's client wants leave to use plain HTTP.
const endpoint = process.argv[2] ?? 'http://127.0.0.1:8787';
const client = createClient(endpoint, { key: 'unused' }, { allowInsecureConnection: true });

const { body } = await client.pathUnchecked('/text:detectGroundedness').post({
  body: { text: 'The patient is 45 years old.', groundingSources: ['The patient is 54 years old.'], correction: true },
});
console.log(body.ungroundedDetected, body.correctionText);
