import { KeyRound } from 'lucide-preact';
import { keyRequest } from './state/key.ts';

/** Not a dialog, so that a writer with no key at hand can still read and export a draft. */
export function KeyBanner() {
  const request = keyRequest.value;
  if (!request) return null;
  return (
    <form
      class="banner problem key"
      onSubmit={(event) => {
        event.preventDefault();
        request.enter(String(new FormData(event.currentTarget).get('key')).trim());
      }}
    >
      <KeyRound />
      <span>
        <b>{request.wasRefused ? 'The server does not know that key.' : 'This server needs a key.'}</b> Whoever runs it
        can give you one. It is kept until you close this tab.
      </span>
      <input
        name="key"
        type="password"
        aria-label="API key"
        autocomplete="current-password"
        pattern="\s*[!-~]+\s*"
        required
      />
      <button type="submit" class="small">
        Use key
      </button>
    </form>
  );
}
