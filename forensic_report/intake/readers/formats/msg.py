"""An email saved from Outlook."""

from oxmsg import Message

from forensic_report.intake.readers.extraction import Builder, Extraction, Unreadable
from forensic_report.intake.readers.formats.mail import add_message


def read(data: bytes) -> Extraction:
    mail, builder = Message.load(data), Builder()
    if not (mail.body or mail.html_body):
        raise Unreadable("it has no plain or HTML body", "Save the message from Outlook as text.")
    body = ("plain", mail.body) if mail.body else ("html", mail.html_body or "")
    attachments = [("attachment", attachment.file_name or "unnamed") for attachment in mail.attachments]
    sent = mail.sent_date.date() if mail.sent_date else None
    add_message(builder, mail.sender or "", sent, mail.subject, [(body[0], body[1].rstrip("\0")), *attachments])
    return builder.finish("email")
