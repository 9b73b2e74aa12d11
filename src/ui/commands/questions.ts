import { questionPicker } from '../../dialogs/question-picker.js';
import { promptOf } from '../../thread/thread.js';
import type { CommandContext } from './context.js';

/** Answers what the model asked while it went on working. The answers are a message like any other. */
export async function answerQuestions({ thread, overlays }: CommandContext): Promise<void> {
  const reply = await overlays.ask(questionPicker(thread.state.run.questions));
  if (reply !== undefined) thread.dispatch({ type: 'enter', message: promptOf(reply), awaitsTurnEnd: false });
}
