"""The providers of live models, and the client's side of each one's API."""

from lab.models.providers.anthropic import Anthropic
from lab.models.providers.chat import Chat
from lab.models.providers.gemini import Gemini
from lab.models.providers.ollama import Ollama
from lab.models.providers.provider import Provider

# A hosted provider's variables are those of its own SDK, so a key goes only where its owner already sends it.
ALL = {
    "anthropic": Provider(Anthropic(), "https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", True),
    "openai": Provider(
        Chat("max_completion_tokens"), "https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY", True
    ),
    "gemini": Provider(
        Gemini(), "https://generativelanguage.googleapis.com", "GOOGLE_GEMINI_BASE_URL", "GEMINI_API_KEY", True
    ),
    "ollama": Provider(Ollama(), "http://127.0.0.1:11434", "OLLAMA_BASE_URL", "OLLAMA_API_KEY"),
    "llama.cpp": Provider(Chat(), "http://127.0.0.1:8080/v1", "LLAMA_BASE_URL", "LLAMA_API_KEY"),
    "vllm": Provider(Chat(), "http://127.0.0.1:8000/v1", "VLLM_BASE_URL", "VLLM_API_KEY"),
    "compatible": Provider(Chat(), "", "COMPATIBLE_BASE_URL", "COMPATIBLE_API_KEY"),
}
