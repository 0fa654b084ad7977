/** SmolVLM's chat template around one tile of a picture. */
export const CAPTION_PROMPT = {
  before: '<|im_start|>User:<fake_token_around_image><global-img>',
  after: '<fake_token_around_image>Write a short caption for this image.<end_of_utterance>\nAssistant:',
  end: '<end_of_utterance>',
};
