"""Requests shaped like those that chat programs send by themselves. The instructions in the
middle of each prompt are shortened."""

from tests.serve_apps.service import from_user


def background_tasks(words, answer):
    """Each quotes one exchange."""
    history = f"<chat_history>\nUSER: {words}\nASSISTANT: {answer}\n</chat_history>"
    librechat = f"User: {words}\nAI: {answer}"
    lobe = f"user: {words}\nassistant: {answer}"
    texts = [
        f"### Task:\nGenerate a concise title.\n### Chat History:\n{history}",
        f"### Task:\nSuggest 3-5 relevant follow-up questions.\n### Chat History:\n{history}\n",
        f"### Task:\nGenerate 1-3 broad tags.\n\n### Chat History:\n{history}",
        f"### Task:\nContinue the text.\n{history}\n<text>and</text>  \n#### Output:\n",
        f"Provide a concise, 5-word-or-less title for the conversation.\n\n{librechat}",
        f"Analyze this conversation and provide:\n1. The detected language\n\n{librechat}",
        f"{lobe}\n\n请总结上述对话为10个字以内的标题，输出语言语种为：zh-CN",
        f"<task>\nGenerate a concise title.\n</task>\n\n<conversation>\n<user>\n{words}\n</user>\n"
        "</conversation>",
    ]
    summarizer = {"role": "system", "content": "You are a professional conversation summarizer."}
    return [*map(from_user, texts), [summarizer, *from_user(lobe)]]
